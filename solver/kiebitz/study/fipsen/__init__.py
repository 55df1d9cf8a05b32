"""The Fipsen study: `rows` plays the deals, and `questions` puts the folk wisdom to them."""
