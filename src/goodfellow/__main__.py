from goodfellow.cli import main

main()
