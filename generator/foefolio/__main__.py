from foefolio.cli.main import main

main(prog_name="foefolio")
