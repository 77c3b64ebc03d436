from blackjack.cli.main import main

main()
