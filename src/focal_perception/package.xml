<?xml version="1.0"?>
<package format="3">
  <name>focal_perception</name>
  <version>0.1.0</version>
  <description>Networks, and pixels to objects and features; the localizer node.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_interfaces</exec_depend>
  <exec_depend>python3-huggingface-hub-pip</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-timm-pip</exec_depend>
  <exec_depend>python3-torch</exec_depend>
  <exec_depend>python3-torchvision</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <!-- rosdep has no key for: openvino, transformers. See docs/install.md. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
