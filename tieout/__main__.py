from tieout.app.cli import main

main()
