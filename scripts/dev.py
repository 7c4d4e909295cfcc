"""Sets up a checkout and runs it. Needs nothing but Python 3.11 or later.

python3 scripts/dev.py serve [OPTIONS]    serve the site in content/
python3 scripts/dev.py test [OPTIONS]     run the everyday tests, with a browser, or with --all every test
python3 scripts/dev.py hosts [OPTIONS]    try a built site behind nginx, in Firefox and WebKit
python3 scripts/dev.py lint               run the linters and type checkers, which also need npm
python3 scripts/dev.py bench [OPTIONS]    run the benchmarks
python3 scripts/dev.py setup              install what test and hosts need, so that they can run side by side
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
PINS = ROOT / "requirements-dev.txt"
# The programs that host_tests/ runs, and the Debian package of each.
HOST_PROGRAMS = {
    "/usr/sbin/nginx": "nginx-light",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def run(*command: object, check: bool = True) -> int:
    words = [str(word) for word in command]
    code = subprocess.run([shutil.which(words[0]) or words[0], *words[1:]], cwd=ROOT, check=False).returncode
    if check and code:
        sys.exit(f"This failed: {' '.join(words)}")
    return code


def pip_install(*options: object) -> None:
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *options)


def install(*, tools: bool) -> None:
    """Makes `.venv`, and fills it again whenever the pinned versions change."""
    digest = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("tools-installed" if tools else "installed")
    if stamp.is_file() and stamp.read_text() == digest:
        return
    print("Setting up .venv", flush=True)
    if not shutil.which(str(BIN / "pip")) and run(sys.executable, "-m", "venv", VENV, check=False):
        sys.exit("Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip_install("-e", ".", "-r" if tools else "-c", PINS)
    stamp.write_text(digest)


def has_browser(python: object, question: str) -> bool:
    imports = "import sys; sys.path.append('generator'); from foefolio import browser"
    return run(python, "-c", f"{imports}; sys.exit(not browser.{question}())", check=False) == 0


def install_system_browser() -> None:
    """The system's Chromium is best where it can be installed unasked, since that brings its libraries."""
    if shutil.which("apt-get") and os.geteuid() == 0 and not has_browser(sys.executable, "find_chromium"):
        print("Installing Chromium", flush=True)
        run("apt-get", "update", "-qq", check=False)
        for package in ("chromium", "chromium-headless-shell"):
            run("apt-get", "install", "-y", "-qq", package, check=False)


def install_with_browser(*others: Callable[[], None]) -> None:
    """The system's packages are installed in turn, while pip runs."""
    with ThreadPoolExecutor(max_workers=1) as meanwhile:
        installs = [meanwhile.submit(each) for each in (install_system_browser, *others)]
        install(tools=True)
        for each in installs:
            each.result()
    if has_browser(PYTHON, "is_available"):
        return
    if run(PYTHON, "-m", "playwright", "install", "chromium", check=False):
        sys.exit(
            "No browser could be installed. Install Chromium or Chrome, or name one in FOEFOLIO_CHROMIUM."
        )


def install_host_programs() -> None:
    missing = [package for program, package in HOST_PROGRAMS.items() if not shutil.which(program)]
    if not missing:
        return
    if not shutil.which("apt-get") or (os.geteuid() and not shutil.which("sudo")):
        sys.exit(f"These tests need Debian, and root or sudo to install {', '.join(missing)}.")
    print(f"Installing {', '.join(missing)}", flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update", check=False)
    run(*apt, "install", "-y", "--no-install-recommends", *missing)


def compile_package() -> None:
    """Many tests start a process, and each would compile the package again where bytecode is switched off."""
    run(PYTHON, "-m", "compileall", "-q", "generator")


def setup(options: list[str]) -> int:
    install_with_browser(install_host_programs)
    compile_package()
    return 0


def serve(options: list[str]) -> int:
    install(tools=False)
    return run(PYTHON, "-m", "foefolio", "serve", *options, check=False)


def test(options: list[str]) -> int:
    install_with_browser()
    compile_package()
    # Left in order, the long browser files come early. Reordered by their few tests, they end on one core.
    in_parallel = ["-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]
    # Unlike `-n 2`, `auto` gives way to `--pdb`.
    os.environ.setdefault("PYTEST_XDIST_AUTO_NUM_WORKERS", "2")
    return run(PYTHON, "-m", "pytest", *in_parallel, *options, check=False)


def hosts(options: list[str]) -> int:
    install_host_programs()
    install(tools=True)
    return run(PYTHON, "-m", "pytest", "host_tests", *options, check=False)


def bench(options: list[str]) -> int:
    install_with_browser()
    pip_install("-r", "benchmarks/requirements.txt", "-c", PINS)
    return run(PYTHON, "-m", "benchmarks", *options, check=False)


def lint(options: list[str]) -> int:
    install(tools=True)
    run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent")
    checks: list[list[object]] = [
        [BIN / "ruff", "check", "."],
        [BIN / "ruff", "format", "--check", "."],
        [BIN / "mypy"],
        [BIN / "lint-imports"],
        ["npx", "--no", "--", "biome", "ci", "--error-on-warnings", "."],
        ["npx", "--no", "--", "tsc", "--checkJs", "-p", "."],
        ["npx", "--no", "--", "tsc", "--checkJs", "-p", "site_overrides/workers"],
    ]
    return max([run(*command, check=False) for command in checks], key=abs)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Foefolio needs Python 3.11 or later.")
    tasks = {each.__name__: each for each in (serve, test, hosts, lint, bench, setup)}
    task = tasks.get(sys.argv[1] if sys.argv[1:] else "")
    try:
        sys.exit(task(sys.argv[2:]) if task else __doc__)
    except KeyboardInterrupt:
        sys.exit(130)
