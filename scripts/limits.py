"""What scripts/limits.sh cannot do in a shell. The first argument names one of these functions."""

import io
import os
import pty
import signal
import string
import struct
import sys
import termios
import zipfile
import zlib
from pathlib import Path

# The seconds to wait for a screen. Only a failure waits that long.
PATIENCE = 120


def code(size: str) -> None:
    """Prints a share code that unpacks to so many bytes."""
    packer = zlib.compressobj(wbits=-15)
    data = packer.compress(b" " * int(size)) + packer.flush()
    data += zlib.crc32(b"clash" + data).to_bytes(4, "big")
    digits = string.digits + string.ascii_uppercase + string.ascii_lowercase
    print("tk1-clash-", end="")
    for start in range(0, len(data), 8):
        block = data[start : start + 8]
        number = int.from_bytes(block, "big")
        width = next(width for width in range(12) if 62**width >= 256 ** len(block))
        print(*(digits[number // 62**place % 62] for place in range(width)[::-1]), sep="", end="")


def save(count: str, move: str) -> None:
    """Prints a save with the heading that is on standard input, and one move many times."""
    heading = "# A Tilekeep save.\n" + sys.stdin.read()
    checksum = zlib.crc32(heading.encode())
    print(f"{heading}\n--- journal {checksum:08x}")
    entry = move.encode("utf-32-be")
    for _ in range(int(count)):
        checksum = zlib.crc32(entry, checksum)
        sys.stdout.write(move + string.ascii_uppercase[checksum % 26])
    print()


def runs(count: str) -> None:
    """Prints a history of so many runs."""
    ending = "floor 1\tThe Boar killed you on floor 1, in its second room."
    for seed in range(int(count)):
        fields = f"1\texpedition-r2\t2027-01-02\t{seed}\t0\t40\t10\t0\t{ending}"
        print(f"{fields}\t{zlib.crc32(fields.encode()):08x}")


def pack(count: str, side: str) -> None:
    """Writes the folder `pack`, whose Barbarian has so many square images."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = int(side)
    header = struct.pack(">IIBBBBB", pixels, pixels, 8, 0, 0, 0, 0)
    rows = zlib.compress(bytes((pixels + 1) * pixels))
    image = b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + rows, b"IEND"]))
    names = [f"{number}.png" for number in range(int(count))]
    folder = Path("pack")
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / name).write_bytes(image)
    (folder / "pack.toml").write_text(f"version = 1\n[sprites]\nclash.barbarian = {names}\n")


def download(kind: str, count: str) -> None:
    """Writes `class.zip`, with so many `bombs`, `files` of one student, or `students`."""
    bomb = io.BytesIO()
    if kind == "bombs":
        with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as work:
            work.writestr("cs_clash.c", b" " * (200 << 20))
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number in range(1, int(count) + 1):
            student = 1 if kind == "files" else number
            name = f"{number}.zip" if kind == "bombs" else f"{number}.pdf"
            folder = f"Student {student}_{student}_assignsubmission_file"
            archive.writestr(f"{folder}/{name}", bomb.getvalue())


def screen(size: str, keys: str, word: str, *command: str) -> None:
    """Types keys at a command's first frame in a terminal, and fails unless it draws the word."""
    child, terminal = pty.fork()
    if child == 0:
        columns, rows = map(int, size.split("x"))
        termios.tcsetwinsize(sys.stdout, (rows, columns))
        os.execve(command[0], command, {**os.environ, "TERM": "xterm"})
    drawn, is_typed = b"", False
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"it stopped at {drawn[-200:]!r}"))
    signal.alarm(PATIENCE)
    while word.encode() not in drawn:
        try:
            drawn += os.read(terminal, 1 << 16)
        except OSError:
            sys.exit(f"it ended after {drawn[-200:]!r}")
        if not is_typed and b"\x1b[0m" in drawn:
            is_typed = True
            os.write(terminal, keys.encode())
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
