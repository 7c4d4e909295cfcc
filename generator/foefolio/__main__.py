from foefolio.cli.main import run

run()
