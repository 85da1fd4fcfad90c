"""OpenDocument's namespaces, each as lxml writes it before a name."""

_OASIS = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}"

DRAW = _OASIS.format("drawing")
FO = _OASIS.format("xsl-fo-compatible")
NUMBER = _OASIS.format("datastyle")
OFFICE = _OASIS.format("office")
STYLE = _OASIS.format("style")
TABLE = _OASIS.format("table")
TEXT = _OASIS.format("text")
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
