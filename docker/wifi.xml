<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS for a camera on a link that loses packets. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>one_packet</transport_id>
      <type>UDPv4</type>
      <!-- By default a datagram is 44 packets, and is lost with any one of them. -->
      <maxMessageSize>1400</maxMessageSize>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="camera" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports><transport_id>one_packet</transport_id></userTransports>
    </rtps>
  </participant>
  <data_writer profile_name="frames" is_default_profile="true">
    <historyMemoryPolicy>PREALLOCATED_WITH_REALLOC</historyMemoryPolicy>
    <times>
      <!-- By default a lost packet is noticed after 3 s, when its frame is long gone. -->
      <heartbeatPeriod><sec>0</sec><nanosec>20000000</nanosec></heartbeatPeriod>
    </times>
  </data_writer>
</profiles>
