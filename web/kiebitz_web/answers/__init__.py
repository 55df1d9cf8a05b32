"""The shapes of the answers under /api, from which its OpenAPI description is made."""
