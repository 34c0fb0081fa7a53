"""The one error that users are shown."""

from engine.i18n import Message


class InputError(ValueError):
    """A table or setting that cannot be used. Its text names the cause, in the current language."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(Message(text, **values))
