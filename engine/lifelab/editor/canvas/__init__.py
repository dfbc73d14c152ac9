"""The grid as the user sees and touches it: the camera, the tools and the selection."""
