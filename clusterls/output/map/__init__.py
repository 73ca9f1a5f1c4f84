"""The naming map: one HTML page that holds its data, styles and scripts."""
