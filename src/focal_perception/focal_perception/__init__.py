"""Networks, and pixels to objects and features; the localizer node."""
