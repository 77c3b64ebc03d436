from blackjack.ui.cli.main import main

main()
