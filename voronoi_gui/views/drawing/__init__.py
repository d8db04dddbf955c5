"""What the canvas and the charts are drawn with: viewports, marks and axes."""
