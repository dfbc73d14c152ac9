"""What any part may ask of the page: updates, notices, sheets and workers."""
