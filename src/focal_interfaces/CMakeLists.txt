cmake_minimum_required(VERSION 3.16)
project(focal_interfaces)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(action_msgs REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(sensor_msgs REQUIRED)
find_package(std_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME}
  action/Look.action
  action/Round.action
  action/Sweep.action
  msg/Capture.msg
  msg/Prism.msg
  msg/Question.msg
  msg/Recognition.msg
  msg/Scene.msg
  msg/Table.msg
  msg/TableObject.msg
  msg/View.msg
  srv/Answer.srv
  srv/Locate.srv
  DEPENDENCIES action_msgs geometry_msgs sensor_msgs std_msgs
)

ament_export_dependencies(rosidl_default_runtime)
ament_package()
