"""Builds the guest's kernel, initrd and disk once, and keeps them in the user's cache."""
import fcntl
import hashlib
import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

# No library is named here, so the guest shows that the package's own dependencies are enough.
PACKAGES = ["linux-image-amd64", "systemd", "systemd-sysv", "udev", "dbus", "kmod", "e2fsprogs", "kbd",
            "qemu-guest-agent", "evemu-tools"]
UNWANTED = ["/usr/share/doc/*", "/usr/share/man/*", "/usr/share/locale/*", "/lib/modules/*/kernel/sound/*",
            "/lib/modules/*/kernel/drivers/net/*"]
MASKED_UNITS = ["serial-getty@ttyS0.service", "apt-daily.timer", "apt-daily-upgrade.timer",
                "dpkg-db-backup.timer", "e2scrub_all.timer", "e2scrub_reap.service", "fstrim.timer"]
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    "etc/modules-load.d/moyun-test.conf": "uinput\nevdev\n",
    "etc/initramfs-tools/conf.d/moyun-test": "MODULES=list\nCOMPRESS=gzip\nRESUME=none\nFSTYPE=ext4\n",
    "usr/share/initramfs-tools/modules.d/moyun-test": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
    # Runs as the first process, so that systemd boots a machine on which the project is already installed.
    "usr/sbin/install-then-boot": """#!/bin/sh -e
modprobe -a 9pnet_virtio 9p
mkdir -p /mnt/host
mount -t 9p -o trans=virtio,version=9p2000.L,msize=262144 host /mnt/host
sh -e /mnt/host/install
exec /sbin/init
""",
}
SEARCH_PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"


class Unavailable(Exception):
    """This machine cannot run the suite, through no fault of the project."""


def require(*tools: str) -> None:
    missing = [tool for tool in tools if not shutil.which(tool, path=SEARCH_PATH)]
    if missing:
        raise Unavailable("not installed: " + ", ".join(missing))


def debian_release() -> str:
    system = platform.freedesktop_os_release()
    if system.get("ID") != "debian" or platform.machine() != "x86_64":
        raise Unavailable("the guest is built from the host's own release, which must be Debian on x86-64")
    return system["VERSION_CODENAME"]


def output_lines(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def host_apt_sources() -> list[str]:
    targets = output_lines("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)",
                           "Created-By: Packages", "Origin: Debian")
    if not targets:
        raise Unavailable("apt knows no Debian mirror: run apt-get update")
    keyring = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
    return [f"deb {keyring} {target}" for target in dict.fromkeys(targets)]


def host_apt_options() -> list[str]:
    """mmdebstrap ignores the host's apt.conf, where proxies are set."""
    wanted = ("Acquire::Check-", "Acquire::http::", "Acquire::https::", "Acquire::Retries")
    return [f"--aptopt={line}" for line in output_lines("apt-config", "dump") if line.startswith(wanted)]


def write_files(folder: Path) -> None:
    for name, text in FILES.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)


def bootstrap(release: str, packages: list[str], work: Path) -> None:
    write_files(work / "files")
    command = ["mmdebstrap", "--variant=apt", "--include=" + ",".join(packages),
               *host_apt_options(), *(f"--dpkgopt=path-exclude={path}" for path in UNWANTED),
               "--essential-hook=sync-in files /",
               f'--customize-hook=chroot "$1" systemctl mask {" ".join(MASKED_UNITS)}',
               '--customize-hook=echo guest >"$1/etc/hostname"',
               release, "root.tar", *host_apt_sources()]
    result = subprocess.run(command, cwd=work, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise Unavailable("mmdebstrap needs a Debian mirror, and root or user namespaces. It said:\n"
                          + result.stdout[-2000:])


def pack(work: Path) -> None:
    script = """mkdir root image
        tar -xf root.tar -C root --exclude='./dev/*'
        cp root/boot/vmlinuz-* image/kernel
        cp root/boot/initrd.img-* image/initrd
        mke2fs -q -t ext4 -d root image/disk 2G >/dev/null"""
    subprocess.run(["fakeroot", "sh", "-ec", script], cwd=work, env={**os.environ, "PATH": SEARCH_PATH},
                   check=True)


def ensure(dependencies: list[str]) -> Path:
    """Returns the folder that holds `kernel`, `initrd` and `disk`."""
    release = debian_release()
    packages = sorted({*PACKAGES, *dependencies})
    recipe = repr((release, packages, UNWANTED, MASKED_UNITS, FILES))
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "moyun"
    image = cache / f"vm-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    cache.mkdir(parents=True, exist_ok=True)
    with open(cache / "vm.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not image.exists():
            require("mmdebstrap", "fakeroot", "mke2fs")
            with tempfile.TemporaryDirectory(dir=cache) as work:
                bootstrap(release, packages, Path(work))
                pack(Path(work))
                Path(work, "image").rename(image)
    return image
