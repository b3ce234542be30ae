"""The hook through which models and results show themselves in ``print`` and in Jupyter."""


class Displayed:
    """Shown as the document that ``present.layout`` makes of it."""

    def __str__(self) -> str:
        from exactboard.present.rendering import render

        return render(self)

    def _repr_html_(self) -> str:
        from exactboard.present.rendering import render

        return render(self, "html")
