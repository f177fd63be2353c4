<?xml version="1.0"?>
<package format="3">
  <name>focal_learner</name>
  <version>0.1.0</version>
  <description>GBCL, acquisition, the memory and the round; the learner node.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_interfaces</exec_depend>
  <exec_depend>focal_perception</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-torch</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>vision_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>
  <!-- rosdep has no key for: safetensors. See docs/install.md. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
