"""Stack frames: prologue, epilogue, and the DWARF rules that unwind them."""

from dataclasses import dataclass

from ..ir import ops
from ..ir.program import FRAME_ALIGNMENT, Code

WORD_NAMES = (
    *("rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"),
    *(f"r{n}" for n in range(8, 16)),
)
_PAGE = 4096
_DWARF_RBP, _DWARF_RSP = 6, 7
_DEF_CFA, _DEF_CFA_REGISTER, _DEF_CFA_OFFSET, _OFFSET, _RESTORE = 0x0C, 0x0D, 0x0E, 0x80, 0xC0


@dataclass(frozen=True)
class Frame:
    prologue: tuple[str, ...] = ()
    epilogue: tuple[str, ...] = ()
    unwind: tuple[tuple[str, tuple[int, ...]], ...] = ()  # a label, and the rules from there on
    depth: int = 8  # the most stack that it takes, with the return address


def frame_of(code: Code) -> Frame:
    """A routine has either no frame, or one that hangs from rbp. `rax` is free on entry."""
    calls = any(instruction.op is ops.CALL for instruction in code.body)
    if not (code.frame_size or code.saved or calls):
        return Frame()
    names = [WORD_NAMES[number] for number in code.saved]
    prologue = ["push rbp", ".pushed:", "mov rbp, rsp", ".framed:"]
    prologue += [*(f"push {name}" for name in names), ".saved:"]
    epilogue = [*(f"pop {name}" for name in reversed(names)), "pop rbp", ".popped:"]
    size = -(-code.frame_size // FRAME_ALIGNMENT) * FRAME_ALIGNMENT
    if size or calls:
        pages, rest = divmod(size, _PAGE)
        prologue.append(f"and rsp, -{FRAME_ALIGNMENT}")
        if pages:  # touch each page in turn, so that a guard page cannot be jumped
            prologue += [f"mov eax, {pages}", ".probe:", f"sub rsp, {_PAGE}", "mov [rsp], eax"]
            prologue += ["dec eax", "jnz .probe"]
        if rest:
            prologue.append(f"sub rsp, {rest}")
        epilogue.insert(0, f"lea rsp, [rbp-{8 * len(names)}]")
    # DWARF numbers rbx and r12 to r15 as the instruction encoding does.
    saves = tuple(b for i, n in enumerate(code.saved) for b in (_OFFSET | n, 3 + i))
    restores = tuple(_RESTORE | n for n in (*code.saved, _DWARF_RBP))
    unwind = (
        (".pushed", (_DEF_CFA_OFFSET, 16, _OFFSET | _DWARF_RBP, 2)),
        (".framed", (_DEF_CFA_REGISTER, _DWARF_RBP)),
        (".saved", saves),
        (".popped", (_DEF_CFA, _DWARF_RSP, 8, *restores)),
    )
    depth = 16 + 8 * len(names) + FRAME_ALIGNMENT + size
    return Frame(tuple(prologue), tuple(epilogue), unwind, depth)
