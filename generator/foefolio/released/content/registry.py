from foefolio.game_file.registry import Games

installed_systems = Games
