<?xml version="1.0" encoding="UTF-8"?>
<!-- Who may say what to the vehicle in /nllm. Whatever is not allowed here is denied. See docs/launch.md.
     ~/* is a node's own parameter and type services; every parameter is read-only. -->
<policy version="0.2.0">
  <enclaves>
    <enclave path="/nllm/bridge">
      <profiles>
        <profile ns="/nllm" node="bridge">
          <topics publish="ALLOW">
            <topic>battery</topic>
            <topic>capture</topic>
            <topic>fix</topic>
            <topic>odom</topic>
            <topic>planned_path</topic>
            <topic>progress</topic>
            <topic>reply</topic>
            <topic>vehicle</topic>
            <topic>/diagnostics</topic>
            <topic>/rosout</topic>
            <topic>/parameter_events</topic>
          </topics>
          <topics subscribe="ALLOW">
            <topic>approved_plan</topic>
            <topic>emergency_stop</topic>
            <topic>text</topic>
            <topic>/emergency_stop</topic>
          </topics>
          <services reply="ALLOW">
            <service>hold</service>
            <service>land</service>
            <service>resume</service>
            <service>return_home</service>
            <service>~/*</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <enclave path="/nllm/commander">
      <profiles>
        <profile ns="/nllm" node="commander">
          <topics publish="ALLOW">
            <topic>approved_plan</topic>
            <topic>decision</topic>
            <topic>emergency_stop</topic>
            <topic>reply</topic>
            <topic>/diagnostics</topic>
            <topic>/rosout</topic>
            <topic>/parameter_events</topic>
          </topics>
          <topics subscribe="ALLOW">
            <topic>approval</topic>
            <topic>progress</topic>
            <topic>text</topic>
            <topic>vehicle</topic>
          </topics>
          <services reply="ALLOW">
            <service>~/*</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <enclave path="/nllm/console">
      <profiles>
        <profile ns="/nllm" node="console">
          <topics publish="ALLOW">
            <topic>approval</topic>
            <topic>emergency_stop</topic>
            <topic>text</topic>
            <topic>/diagnostics</topic>
            <topic>/rosout</topic>
            <topic>/parameter_events</topic>
          </topics>
          <topics subscribe="ALLOW">
            <topic>capture</topic>
            <topic>decision</topic>
            <topic>progress</topic>
            <topic>reply</topic>
            <topic>vehicle</topic>
            <topic>/diagnostics</topic>
          </topics>
          <services reply="ALLOW">
            <service>~/*</service>
          </services>
          <services request="ALLOW">
            <service>hold</service>
            <service>land</service>
            <service>resume</service>
            <service>return_home</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <enclave path="/nllm/recorder">
      <profiles>
        <profile ns="/nllm" node="recorder">
          <topics publish="ALLOW">
            <topic>/diagnostics</topic>
            <topic>/rosout</topic>
            <topic>/parameter_events</topic>
          </topics>
          <topics subscribe="ALLOW">
            <topic>approval</topic>
            <topic>approved_plan</topic>
            <topic>battery</topic>
            <topic>capture</topic>
            <topic>decision</topic>
            <topic>fix</topic>
            <topic>odom</topic>
            <topic>planned_path</topic>
            <topic>progress</topic>
            <topic>reply</topic>
            <topic>text</topic>
            <topic>vehicle</topic>
          </topics>
          <services reply="ALLOW">
            <service>~/*</service>
          </services>
        </profile>
      </profiles>
    </enclave>
    <!-- nllm-ros say, stop, resume and approve -->
    <enclave path="/nllm/operator">
      <profiles>
        <profile ns="/nllm" node="operator">
          <topics publish="ALLOW">
            <topic>approval</topic>
            <topic>emergency_stop</topic>
            <topic>text</topic>
            <topic>/emergency_stop</topic>
            <topic>/rosout</topic>
            <topic>/parameter_events</topic>
          </topics>
          <topics subscribe="ALLOW">
            <topic>battery</topic>
            <topic>capture</topic>
            <topic>decision</topic>
            <topic>fix</topic>
            <topic>odom</topic>
            <topic>planned_path</topic>
            <topic>progress</topic>
            <topic>reply</topic>
            <topic>vehicle</topic>
            <topic>/diagnostics</topic>
          </topics>
          <services reply="ALLOW">
            <service>client_*/get_type_description</service>
          </services>
          <services request="ALLOW">
            <service>hold</service>
            <service>land</service>
            <service>resume</service>
            <service>return_home</service>
            <service>bridge/list_parameters</service>
            <service>commander/list_parameters</service>
          </services>
        </profile>
      </profiles>
    </enclave>
  </enclaves>
</policy>
