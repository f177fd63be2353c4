<?xml version="1.0"?>
<!--
  Pepper without meshes. Joint origins, axes and limits are the maker's figures; the shapes are
  rough primitives. The tree is rooted at the base, which negates the three leg axes.
  Each collision shape is also what Gazebo draws.
-->
<robot name="pepper">
  <link name="base_footprint">
    <collision name="base">
      <origin xyz="0 0 0.11"/>
      <geometry><cylinder radius="0.26" length="0.2"/></geometry>
    </collision>
    <collision name="shin">
      <origin xyz="0 0 0.27"/>
      <geometry><cylinder radius="0.11" length="0.14"/></geometry>
    </collision>
  </link>
  <joint name="KneePitch" type="revolute">
    <parent link="base_footprint"/><child link="Pelvis"/>
    <origin xyz="0 0 0.334"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-0.514872" upper="0.514872" velocity="2.93276" effort="1000"/>
  </joint>
  <link name="Pelvis">
    <collision name="thigh">
      <origin xyz="0 0 0.134"/>
      <geometry><cylinder radius="0.085" length="0.268"/></geometry>
    </collision>
  </link>
  <joint name="HipPitch" type="revolute">
    <parent link="Pelvis"/><child link="Hip"/>
    <origin xyz="0 0 0.268"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-1.03847" upper="1.03847" velocity="2.93276" effort="1000"/>
  </joint>
  <link name="Hip">
    <collision name="hip">
      <origin xyz="0 0 0.01"/>
      <geometry><sphere radius="0.105"/></geometry>
    </collision>
  </link>
  <joint name="HipRoll" type="revolute">
    <parent link="Hip"/><child link="Waist"/>
    <origin xyz="0 0 0.079"/>
    <axis xyz="-1 0 0"/>
    <limit lower="-0.514872" upper="0.514872" velocity="2.27032" effort="1000"/>
  </joint>
  <link name="Waist">
    <collision name="waist">
      <origin xyz="-0.01 0 0.02"/>
      <geometry><cylinder radius="0.08" length="0.08"/></geometry>
    </collision>
  </link>
  <joint name="torso_joint" type="fixed">
    <parent link="Waist"/><child link="torso"/>
    <origin xyz="-0.00002 0 0.139"/>
  </joint>
  <link name="torso">
    <collision name="chest">
      <origin xyz="-0.03 0 0.03"/>
      <geometry><box size="0.17 0.2 0.22"/></geometry>
    </collision>
    <collision name="tablet">
      <origin xyz="0.078 0 0.06" rpy="0 -0.523599 0"/>
      <geometry><box size="0.015 0.246 0.175"/></geometry>
    </collision>
  </link>
  <joint name="base_link_joint" type="fixed">
    <parent link="torso"/><child link="base_link"/>
    <origin xyz="0 0 0"/>
  </joint>
  <link name="base_link"/>

  <joint name="HeadYaw" type="revolute">
    <parent link="torso"/><child link="Neck"/>
    <origin xyz="-0.038 0 0.1699"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.08567" upper="2.08567" velocity="7.33998" effort="1000"/>
  </joint>
  <link name="Neck">
    <collision name="neck">
      <origin xyz="0 0 -0.01"/>
      <geometry><cylinder radius="0.035" length="0.06"/></geometry>
    </collision>
  </link>
  <joint name="HeadPitch" type="revolute">
    <parent link="Neck"/><child link="Head"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.706858" upper="0.637045" velocity="9.22756" effort="1000"/>
  </joint>
  <link name="Head">
    <collision name="head">
      <origin xyz="0 0 0.095"/>
      <geometry><sphere radius="0.11"/></geometry>
    </collision>
  </link>
  <joint name="CameraTop_joint" type="fixed">
    <parent link="Head"/><child link="CameraTop_optical_frame"/>
    <origin xyz="0.08601 0 0.16284" rpy="-1.57079632679 0 -1.57079632679"/>
  </joint>
  <link name="CameraTop_optical_frame"/>
  <joint name="CameraDepth_joint" type="fixed">
    <parent link="Head"/><child link="CameraDepth_optical_frame"/>
    <origin xyz="0.05138 0.039 0.1194" rpy="-1.57079632679 0 -1.57079632679"/>
  </joint>
  <link name="CameraDepth_optical_frame"/>

  <joint name="LShoulderPitch" type="revolute">
    <parent link="torso"/><child link="LShoulder"/>
    <origin xyz="-0.057 0.14974 0.08682"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.08567" upper="2.08567" velocity="7.33998" effort="1000"/>
  </joint>
  <link name="LShoulder">
    <collision name="left_shoulder">
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.05"/></geometry>
    </collision>
  </link>
  <joint name="LShoulderRoll" type="revolute">
    <parent link="LShoulder"/><child link="LBicep"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0.00872665" upper="1.56207" velocity="9.22756" effort="1000"/>
  </joint>
  <link name="LBicep">
    <collision name="left_upper_arm">
      <origin xyz="0.1 0.01 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.038" length="0.14"/></geometry>
    </collision>
  </link>
  <joint name="LElbowYaw" type="revolute">
    <parent link="LBicep"/><child link="LElbow"/>
    <origin xyz="0.1812 0.015 0.00013" rpy="0 -0.157079 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-2.08567" upper="2.08567" velocity="7.33998" effort="1000"/>
  </joint>
  <link name="LElbow">
    <collision name="left_elbow">
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.04"/></geometry>
    </collision>
  </link>
  <joint name="LElbowRoll" type="revolute">
    <parent link="LElbow"/><child link="LForeArm"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.56207" upper="-0.00872665" velocity="9.22756" effort="1000"/>
  </joint>
  <link name="LForeArm">
    <collision name="left_forearm">
      <origin xyz="0.085 0 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.035" length="0.13"/></geometry>
    </collision>
  </link>
  <joint name="LWristYaw" type="revolute">
    <parent link="LForeArm"/><child link="l_wrist"/>
    <origin xyz="0.15 0 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.82387" upper="1.82387" velocity="17.3835" effort="1000"/>
  </joint>
  <link name="l_wrist">
    <collision name="left_hand">
      <origin xyz="0.07 0 -0.005"/>
      <geometry><box size="0.14 0.07 0.05"/></geometry>
    </collision>
  </link>

  <joint name="RShoulderPitch" type="revolute">
    <parent link="torso"/><child link="RShoulder"/>
    <origin xyz="-0.057 -0.14974 0.08682"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.08567" upper="2.08567" velocity="7.33998" effort="1000"/>
  </joint>
  <link name="RShoulder">
    <collision name="right_shoulder">
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.05"/></geometry>
    </collision>
  </link>
  <joint name="RShoulderRoll" type="revolute">
    <parent link="RShoulder"/><child link="RBicep"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.56207" upper="-0.00872665" velocity="9.22756" effort="1000"/>
  </joint>
  <link name="RBicep">
    <collision name="right_upper_arm">
      <origin xyz="0.1 -0.01 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.038" length="0.14"/></geometry>
    </collision>
  </link>
  <joint name="RElbowYaw" type="revolute">
    <parent link="RBicep"/><child link="RElbow"/>
    <origin xyz="0.1812 -0.015 0.00013" rpy="0 -0.157079 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-2.08567" upper="2.08567" velocity="7.33998" effort="1000"/>
  </joint>
  <link name="RElbow">
    <collision name="right_elbow">
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.04"/></geometry>
    </collision>
  </link>
  <joint name="RElbowRoll" type="revolute">
    <parent link="RElbow"/><child link="RForeArm"/>
    <origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="0.00872665" upper="1.56207" velocity="9.22756" effort="1000"/>
  </joint>
  <link name="RForeArm">
    <collision name="right_forearm">
      <origin xyz="0.085 0 0" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.035" length="0.13"/></geometry>
    </collision>
  </link>
  <joint name="RWristYaw" type="revolute">
    <parent link="RForeArm"/><child link="r_wrist"/>
    <origin xyz="0.15 0 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.82387" upper="1.82387" velocity="17.3835" effort="1000"/>
  </joint>
  <link name="r_wrist">
    <collision name="right_hand">
      <origin xyz="0.07 0 -0.005"/>
      <geometry><box size="0.14 0.07 0.05"/></geometry>
    </collision>
  </link>

  <!-- In the right palm, looking straight out of it, with the picture's top at the thumb. -->
  <joint name="hand_camera_joint" type="fixed">
    <parent link="r_wrist"/><child link="hand_camera_optical_frame"/>
    <origin xyz="0.06 0 -0.03" rpy="3.14159265359 0 0"/>
  </joint>
  <link name="hand_camera_optical_frame"/>
</robot>
