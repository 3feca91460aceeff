"""The Debian package that the guest runs."""
import re
import shutil
import subprocess
from pathlib import Path

import image

SOURCE = Path(__file__).resolve().parents[2]
IN_GUEST = "/mnt/host/moyun.deb"
INSTALLED = {"moyun": "/usr/bin/moyun", "moyun.conf": "/etc/moyun/moyun.conf",
             "moyun.service": "/lib/systemd/system/moyun.service"}


def build(build_folder: Path) -> Path:
    image.require("dh")
    folder = build_folder / "packages"
    result = subprocess.run([SOURCE / "packaging/build-packages", folder], stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise RuntimeError("the package does not build:\n" + result.stdout)
    return next(folder.glob("moyun_*_amd64.deb"))


def dependencies(package: Path) -> list[str]:
    """The first of each set of alternatives."""
    return re.findall(r"(?:^|, )([^ ,]+)", image.output_lines("dpkg-deb", "--field", package, "Depends")[0])


def stage(package: Path, share: Path) -> dict[str, str]:
    """Lays out the package, its files and a script that installs it. Returns their paths by file name."""
    share.mkdir(parents=True, exist_ok=True)
    shutil.copy(package, share / "moyun.deb")
    subprocess.run(["dpkg-deb", "--extract", package, share / "root"], check=True)
    (share / "install").write_text(f"""export PATH=/usr/sbin:/usr/bin
        [ -e {INSTALLED['moyun']} ] || {{ dpkg --install {IN_GUEST}; systemctl enable moyun; sync; }}
        """)
    return INSTALLED


def stage_next_release(share: Path) -> str:
    """The same program, with a higher version and other words in its config. Returns the guest's path."""
    tree = share / "next"
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.run(["dpkg-deb", "--raw-extract", share / "moyun.deb", tree], check=True)
    control = tree / "DEBIAN/control"
    control.write_text(re.sub(r"^Version: .*", r"\g<0>+next", control.read_text(), flags=re.M))
    with open(f"{tree}{INSTALLED['moyun.conf']}", "a") as config:
        config.write("# A later release\n")
    image.output_lines("dpkg-deb", "--root-owner-group", "-Znone", "--build", tree, share / "next.deb")
    return "/mnt/host/next.deb"
