"""Puts one process of a test, and what that starts, where it would be in an ordinary container."""

import ctypes
import errno
import os
import platform
import struct

NOBODY = 65534
CLONE, UNSHARE = {"x86_64": (56, 272), "aarch64": (220, 97)}[platform.machine()]
CLONE3, PIDFD_GETFD, LANDLOCK_CREATE_RULESET = 435, 438, 444
CLONE_NEWUSER = 0x10000000
LOAD, JUMP_IF_EQUAL, JUMP_IF_SET, RETURN = 0x20, 0x15, 0x45, 0x06
ALLOW, FAIL = 0x7FFF0000, 0x50000


def forbid(errors):
    """Has the system calls of these numbers fail with these errors, and denies user namespaces."""
    code = [(LOAD, 0, 0, 0)]
    for call, error in ({UNSHARE: errno.EPERM, CLONE3: errno.ENOSYS, PIDFD_GETFD: errno.EPERM} | errors).items():
        code += [(JUMP_IF_EQUAL, 0, 1, call), (RETURN, 0, 0, FAIL | error)]
    code += [(JUMP_IF_EQUAL, 0, 3, CLONE), (LOAD, 0, 0, 16), (JUMP_IF_SET, 0, 1, CLONE_NEWUSER)]
    code += [(RETURN, 0, 0, FAIL | errno.EPERM), (RETURN, 0, 0, ALLOW)]
    instructions = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *one) for one in code))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_long
    no_new_privileges, set_seccomp = 38, 22
    assert prctl(no_new_privileges, word(1), word(0), word(0), word(0)) == 0
    assert prctl(set_seccomp, word(2), struct.pack("HP", len(code), ctypes.addressof(instructions))) == 0


def without_privileges():
    """For `preexec_fn`."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    forbid({})


def without_landlock():
    forbid({LANDLOCK_CREATE_RULESET: errno.EOPNOTSUPP})


def hand_over(folder):
    """To the user of `without_privileges`, so that nothing but confinement protects it."""
    if os.geteuid() == 0:
        for path in [folder, *folder.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)
