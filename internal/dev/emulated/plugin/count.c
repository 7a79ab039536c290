// A plugin for qemu-aarch64 that counts each thread's instructions, and tells a Counter when it asks.
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

// Debian's QEMU loads plugins, but comes without their header.
typedef uint64_t id;
struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(id, void (*)(id, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(id, void (*)(id, unsigned, int64_t, uint64_t, uint64_t));

// This is the plugin version of QEMU 7.2, which Debian 12 has.
int qemu_plugin_version = 1;

enum { LSEEK = 62, REQUEST = 0x636f756e };

static _Thread_local uint64_t count;

static void executed(unsigned cpu, void *instructions) { count += (uintptr_t)instructions; }

static void translated(id plugin, struct block *block) {
	qemu_plugin_register_vcpu_tb_exec_cb(block, executed, 0, (void *)qemu_plugin_tb_n_insns(block));
}

// The guest's file descriptors are the host's.
static void called(id plugin, unsigned cpu, int64_t number, uint64_t file, uint64_t offset) {
	if (number == LSEEK && offset == REQUEST && pwrite(file, &count, sizeof count, 0) != sizeof count)
		abort();
}

int qemu_plugin_install(id plugin, const void *info, int argc, char **argv) {
	qemu_plugin_register_vcpu_tb_trans_cb(plugin, translated);
	qemu_plugin_register_vcpu_syscall_cb(plugin, called);
	return 0;
}
