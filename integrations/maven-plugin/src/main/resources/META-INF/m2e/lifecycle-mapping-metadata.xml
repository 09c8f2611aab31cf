<?xml version="1.0" encoding="UTF-8"?>
<!-- Eclipse would otherwise start a recording in each of its own builds. -->
<lifecycleMappingMetadata>
  <pluginExecutions>
    <pluginExecution>
      <pluginExecutionFilter><goals><goal>record</goal></goals></pluginExecutionFilter>
      <action><ignore/></action>
    </pluginExecution>
  </pluginExecutions>
</lifecycleMappingMetadata>
