"""What the pages share: frame, controls, chart style, links, lesson text and long jobs."""
