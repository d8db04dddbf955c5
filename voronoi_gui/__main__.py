from voronoi_gui.app import main

raise SystemExit(main())
