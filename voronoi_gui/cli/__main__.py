from voronoi_gui.cli import main

raise SystemExit(main())
