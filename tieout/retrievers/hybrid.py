from tieout.retrievers.fusion import Fusion
from tieout.retrievers.keyword import Keyword
from tieout.retrievers.vector import Vector


class Hybrid(Fusion):
    """Vector and keyword search, fused."""

    def __init__(self) -> None:
        super().__init__(Vector(), Keyword())
