"""The pulse's former home. Import it from `aqre.engine.budget`."""

from aqre.engine.budget import Pulse, no_pulse

__all__ = ["Pulse", "no_pulse"]
