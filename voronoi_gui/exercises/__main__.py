from voronoi_gui.exercises import main

raise SystemExit(main())
