// One end of the stop's topic on Cyclone DDS with no ROS. `listen` subscribes until it is ended.
// `publish SECONDS` succeeds if, within that time, a subscriber acknowledges a stop.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bool.h"
#include "dds/dds.h"

int main(int count, char** words) {
  const dds_entity_t participant = dds_create_participant(DDS_DOMAIN_DEFAULT, NULL, NULL);
  dds_qos_t* qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(1));
  const dds_entity_t topic =
      dds_create_topic(participant, &std_msgs_msg_dds__Bool__desc, "rt/nllm/emergency_stop", qos, NULL);
  if (!strcmp(words[1], "listen")) {
    dds_create_reader(participant, topic, qos, NULL);
    puts("ready");
    fflush(stdout);
    pause();
  }
  const dds_entity_t writer = dds_create_writer(participant, topic, qos, NULL);
  dds_publication_matched_status_t matched = {0};
  const int seconds = atoi(words[2]);
  for (int tenth = 0; tenth < 10 * seconds && !matched.current_count; ++tenth) {
    dds_sleepfor(DDS_MSECS(100));
    dds_get_publication_matched_status(writer, &matched);
  }
  const std_msgs_msg_dds__Bool_ stop = {true};
  const bool heard = matched.current_count && !dds_write(writer, &stop) && !dds_wait_for_acks(writer, DDS_SECS(seconds));
  dds_delete(participant);
  return !heard;
}
