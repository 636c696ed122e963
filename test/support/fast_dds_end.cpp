// One end of the stop's topic on Fast DDS with no ROS. `listen` subscribes until it is ended.
// `publish SECONDS` succeeds if, within that time, a subscriber acknowledges a stop.
#include <chrono>
#include <cstring>
#include <iostream>
#include <string>
#include <thread>

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/dds/subscriber/qos/DataReaderQos.hpp>
#include <unistd.h>

using namespace eprosima::fastdds::dds;
using namespace eprosima::fastrtps::rtps;

struct AlwaysTrue : TopicDataType {
  AlwaysTrue() {
    setName("std_msgs::msg::dds_::Bool_");
    m_typeSize = 8;
    m_isGetKeyDefined = false;
  }
  bool serialize(void*, SerializedPayload_t* payload) override {
    std::memcpy(payload->data, "\0\1\0\0\1\0\0", payload->length = 8);
    return true;
  }
  bool deserialize(SerializedPayload_t*, void*) override { return true; }
  std::function<uint32_t()> getSerializedSizeProvider(void*) override { return [] { return 8; }; }
  void* createData() override { return new bool; }
  void deleteData(void* data) override { delete static_cast<bool*>(data); }
  bool getKey(void*, InstanceHandle_t*, bool) override { return false; }
};

int main(int, char** words) {
  auto* factory = DomainParticipantFactory::get_instance();
  factory->load_profiles();
  auto* participant = factory->create_participant(0, factory->get_default_participant_qos());
  TypeSupport type(new AlwaysTrue);
  type.register_type(participant);
  auto* topic = participant->create_topic("rt/nllm/emergency_stop", type.get_type_name(), TOPIC_QOS_DEFAULT);
  if (std::string(words[1]) == "listen") {
    DataReaderQos qos;
    qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
    participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(topic, qos);
    std::cout << "ready" << std::endl;
    pause();
  }
  auto* writer = participant->create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(topic, DATAWRITER_QOS_DEFAULT);
  PublicationMatchedStatus matched;
  const int seconds = std::stoi(words[2]);
  for (int tenth = 0; tenth < 10 * seconds && !matched.current_count; ++tenth) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    writer->get_publication_matched_status(matched);
  }
  bool stop = true;
  const bool heard = matched.current_count && writer->write(&stop) &&
                     writer->wait_for_acknowledgments({seconds, 0}) == ReturnCode_t::RETCODE_OK;
  participant->delete_contained_entities();
  factory->delete_participant(participant);
  return !heard;
}
