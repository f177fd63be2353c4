<?xml version="1.0"?>
<package format="3">
  <name>pepper_capture</name>
  <version>0.1.0</version>
  <description>Sweep planning and safe motion for Pepper; the arm_sweep node.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>coal</exec_depend>
  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_interfaces</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>naoqi_bridge_msgs</exec_depend>
  <exec_depend>pinocchio</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
