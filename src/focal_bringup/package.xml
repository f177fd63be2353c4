<?xml version="1.0"?>
<package format="3">
  <name>focal_bringup</name>
  <version>0.1.0</version>
  <description>Focal's node graph, launch files and command line.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_eval</exec_depend>
  <exec_depend>focal_learner</exec_depend>
  <exec_depend>focal_perception</exec_depend>
  <exec_depend>focal_sim</exec_depend>
  <exec_depend>focal_teacher</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>pepper_capture</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>python3-typer</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rmw_fastrtps_cpp</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
