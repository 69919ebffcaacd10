"""What the pages share: the frame, controls, charts, addresses, lesson texts, uploads and long jobs."""
