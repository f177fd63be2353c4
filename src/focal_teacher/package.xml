<?xml version="1.0"?>
<package format="3">
  <name>focal_teacher</name>
  <version>0.1.0</version>
  <description>The person's side of a round: the voice, keyboard and page nodes.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>alsa-utils</exec_depend>
  <exec_depend>espeak</exec_depend>
  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_interfaces</exec_depend>
  <exec_depend>focal_learner</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <!-- rosdep has no key, or too old a version, for: fastapi, prompt_toolkit, python-multipart,
       pyttsx3, uvicorn. See docs/install.md. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
