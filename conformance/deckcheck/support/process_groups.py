"""Keeping a process and its descendants together, so that all of them can be ended at once."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import Any

if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _CREATE_SUSPENDED = 0x4
    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMIT_INFORMATION = 9
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: two times, the flags, and limits that we leave unset.
    _LIMITS = struct.pack("@qqL NNLNLL 6Q 4N", 0, 0, _KILL_ON_JOB_CLOSE, *(0,) * 16)

    # Suspended, so that it cannot start a child before it is in the job.
    START_OPTIONS: dict[str, Any] = {
        "creationflags": _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    }

    class ProcessGroup:
        """A job object, which Windows also ends if we are killed."""

        def __init__(self, process: subprocess.Popen[bytes]) -> None:
            self._process = process
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            handle = wintypes.HANDLE(int(process._handle))  # type: ignore[attr-defined]
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, _LIMITS, len(_LIMITS)
            )
            _kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)
            # The process itself must end even if it could not be put in a job.
            with contextlib.suppress(OSError):
                self._process.kill()

else:
    START_OPTIONS: dict[str, Any] = {"start_new_session": True}

    class ProcessGroup:
        """A process group. A descendant that starts a group of its own is out of reach."""

        def __init__(self, process: subprocess.Popen[bytes]) -> None:
            self._id = process.pid

        def kill(self) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._id, signal.SIGKILL)
