"""`focal reference`."""


def reference() -> None:
    """Print every topic, service, launch argument and parameter, as Markdown."""
    from focal_bringup.reference import reference_page
    from focal_bringup.ros.introspection import interfaces

    print(reference_page(interfaces()))
