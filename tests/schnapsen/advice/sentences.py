"""The sentences that a text was put together from."""

from kiebitz.language import Sentence


def sentences_of(text):
    if isinstance(text, Sentence):
        return [text]
    form = text.form
    return [
        one for part in form.get("parts") or filter(None, [form.get("capital")]) for one in sentences_of(part)
    ]


def codes_of(text):
    return [sentence.code for sentence in sentences_of(text)]
