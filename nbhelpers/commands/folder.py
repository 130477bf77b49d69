"""Write into somebody's folder without ever replacing their work."""

import hashlib
import os
from pathlib import Path

RECORD = ".nbhelpers-written"


def write_whole(path: Path, content: bytes) -> None:
    """Write the whole file or nothing, so that a failure leaves the earlier one as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(path.stat().st_mode)  # what was private stays private
        draft.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path} ({error.strerror}), so it is as it was") from error
    finally:
        draft.unlink(missing_ok=True)


class Folder:
    """A folder with a record of each version of each file that nbhelpers wrote there."""

    def __init__(self, path: Path) -> None:
        self.path, self.record = path, path / RECORD
        try:
            path.mkdir(parents=True, exist_ok=True)
            self.record.open("ab").close()
        except OSError as error:
            reason = "it is a file" if path.is_file() else error.strerror
            raise OSError(f"cannot write to the folder {path} ({reason}); name another") from error

    def wrote(self, name: str, content: bytes) -> bool:
        return _entry(name, content) in self.record.read_bytes().splitlines()

    def is_free(self, name: str) -> bool:
        """Whether the name is unused, or its file is still exactly as nbhelpers wrote it."""
        file = self.path / name
        return self.wrote(name, file.read_bytes()) if file.is_file() else not os.path.lexists(file)

    def write(self, name: str, content: bytes) -> bool:
        """Return whether the file had to change. Somebody's work raises a FileExistsError."""
        file = self.path / name
        differs = not file.is_file() or file.read_bytes() != content
        if differs:
            if not self.is_free(name):
                raise FileExistsError(f"{file} holds somebody's work")
            write_whole(file, content)
        if not self.wrote(name, content):
            with self.record.open("ab") as record:
                record.write(_entry(name, content) + b"\n")
        return differs


def _entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}".encode()
