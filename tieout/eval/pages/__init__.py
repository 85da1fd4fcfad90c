"""HTML pages that load nothing and run nothing. Every value is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from tieout.text.clean import storable


def render(name: str, **values: object) -> bytes:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return storable(environment.get_template(f"{name}.html").render(values)).encode()
