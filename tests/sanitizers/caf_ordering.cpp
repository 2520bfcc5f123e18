// The packaged CAF is not built for ThreadSanitizer, which therefore misses the atomics that order
// a message's sender before its receiver, and an object's users before its end. These functions
// stand in front of CAF's own and state that order, so that no race has to be suppressed.
#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): linker symbols.
extern "C" {

void __tsan_acquire(void* address);
void __tsan_release(void* address);
}

namespace {

template <class Function>
Function* next_definition(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

// Dropping a reference is an acquiring and releasing decrement.
void drop_reference(void* counted, void (*own)(void*)) {
  __tsan_release(counted);
  __tsan_acquire(counted);
  own(counted);
}

}  // namespace

extern "C" {

// scheduled_actor::enqueue
void _ZN3caf15scheduled_actor7enqueueESt10unique_ptrINS_15mailbox_elementENS_6detail8disposerEEPNS_14execution_unitE(
    void* actor, void* element, void* unit) {
  static const auto own = next_definition<void(void*, void*, void*)>(__func__);
  __tsan_release(actor);
  own(actor, element, unit);
}

// thread_safe_actor_clock::schedule_message, which passes a delayed message to the clock's thread
void _ZN3caf6detail23thread_safe_actor_clock16schedule_messageENSt6chrono10time_pointINS2_3_V212steady_clockENS2_8durationIlSt5ratioILl1ELl1000000000EEEEEENS_13intrusive_ptrINS_19actor_control_blockEEESt10unique_ptrINS_15mailbox_elementENS0_8disposerEE(
    void* clock, long time, void* receiver, void** element) {
  static const auto own = next_definition<void(void*, long, void*, void**)>(__func__);
  __tsan_release(*element);
  own(clock, time, receiver, element);
}

// actor_control_block::enqueue, with which the clock's thread delivers it
void _ZN3caf19actor_control_block7enqueueESt10unique_ptrINS_15mailbox_elementENS_6detail8disposerEEPNS_14execution_unitE(
    void* block, void** element, void* unit) {
  static const auto own = next_definition<void(void*, void**, void*)>(__func__);
  __tsan_acquire(*element);
  own(block, element, unit);
}

// scheduled_actor::reactivate, which handles one message
int _ZN3caf15scheduled_actor10reactivateERNS_15mailbox_elementE(void* actor, void* element) {
  static const auto own = next_definition<int(void*, void*)>(__func__);
  __tsan_acquire(actor);
  return own(actor, element);
}

// blocking_actor::enqueue and receive_impl, by which a thread hears that an actor has ended
void _ZN3caf14blocking_actor7enqueueESt10unique_ptrINS_15mailbox_elementENS_6detail8disposerEEPNS_14execution_unitE(
    void* actor, void* element, void* unit) {
  static const auto own = next_definition<void(void*, void*, void*)>(__func__);
  __tsan_release(actor);
  own(actor, element, unit);
}

void _ZN3caf14blocking_actor12receive_implERNS0_12receive_condENS_10message_idERNS_6detail17blocking_behaviorE(
    void* actor, void* condition, void* message_id, void* behaviour) {
  static const auto own = next_definition<void(void*, void*, void*, void*)>(__func__);
  own(actor, condition, message_id, behaviour);
  __tsan_acquire(actor);
}

// ref_counted::deref
void _ZNK3caf11ref_counted5derefEv(void* counted) {
  static const auto own = next_definition<void(void*)>(__func__);
  drop_reference(counted, own);
}

// intrusive_ptr_release and intrusive_ptr_release_weak of an actor
void _ZN3caf21intrusive_ptr_releaseEPNS_19actor_control_blockE(void* block) {
  static const auto own = next_definition<void(void*)>(__func__);
  drop_reference(block, own);
}

void _ZN3caf26intrusive_ptr_release_weakEPNS_19actor_control_blockE(void* block) {
  static const auto own = next_definition<void(void*)>(__func__);
  drop_reference(block, own);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
