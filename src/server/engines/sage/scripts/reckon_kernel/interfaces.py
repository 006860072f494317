"""The programs behind Sage's interfaces, such as gap and singular, which hold variables of their own."""

import signal
import sys
from typing import Any

from reckon_kernel.channels import INTERRUPTS

GAP_PATIENCE = 0.4  # Seconds for each step of its recovery, so that all of it fits in the server's grace.


def running() -> dict[tuple[str, int], Any]:
    """The process of each one that has started."""
    known = (reference() for reference in getattr(sys.modules.get("sage.interfaces.quit"), "expect_objects", []))
    return {(each.name(), id(each)): each._expect for each in known if getattr(each, "_expect", None) is not None}


def restarted_since(before: dict[tuple[str, int], Any]) -> list[str]:
    now = running()
    return sorted({key[0] for key, process in before.items() if now.get(key) is not process})


def detach() -> None:
    """Their processes belong to the parent of a fork. Each starts anew at its next use, and its old objects raise."""
    if running():
        sys.modules["sage.interfaces.quit"].invalidate_all()


def spare_gap_on_interrupt() -> None:
    """Sage ends GAP on an interrupt, though it has a way to stop only the computation."""
    from sage.interfaces.gap import Gap_generic

    def stop_computation(gap: Any) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
        try:
            gap.interrupt(timeout=GAP_PATIENCE)
        finally:
            signal.sigtimedwait(INTERRUPTS, 0)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, INTERRUPTS)
        raise KeyboardInterrupt

    Gap_generic._keyboard_interrupt = stop_computation
