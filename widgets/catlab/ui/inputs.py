"""A scene's second argument: everything that it depends on and an address cannot hold."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from .options import Offered
from .uploads import Upload


@dataclass(frozen=True)
class Inputs:
    """
    Attributes:
        uploads: the visitor's own files, by the name of the control that takes each.
        room: a live class's answers so far.
    """

    uploads: Mapping[str, Upload] = field(default_factory=dict)
    offered: Offered = field(default_factory=Offered)
    room: Hashable = None
