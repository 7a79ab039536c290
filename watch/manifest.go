package watch

import (
	"hash/crc32"
	"io/fs"
	"slices"
	"time"

	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
)

// coarsestClock is the resolution of FAT's file times. Two saves that are this close together can have the same time.
const coarsestClock = 2 * time.Second

// A manifest lists the files that one load depended on, with the state of each. Files are listed by the names that the
// load used, so the file system decides whether another letter case, or a link, means the same file.
type manifest struct {
	fsys     fs.FS
	patterns []string
	matches  []string
	files    map[string]fileState
}

func newManifest(fsys fs.FS, patterns []string) *manifest {
	m := &manifest{fsys: fsys, patterns: patterns, files: map[string]fileState{}}
	m.matches = m.match()
	return m
}

func (m *manifest) match() (all []string) {
	for _, pattern := range m.patterns {
		names, _ := load.Match(m.fsys, pattern) // the load reports it
		all = append(all, names...)
	}
	return all
}

// refresh brings the manifest up to date, and reports whether anything had changed.
func (m *manifest) refresh() (changed bool) {
	matches := m.match()
	changed, m.matches = !slices.Equal(matches, m.matches), matches
	for name, before := range m.files {
		now := m.stateOf(name, before.recent)
		changed = changed || now.stamp != before.stamp || before.recent && now.checksum != before.checksum
		m.files[name] = now
	}
	return changed
}

// A stamp is what Stat says of a file. It is zero if the file doesn't exist.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	size, modified int64
}

type fileState struct {
	stamp
	// recent says that another save might leave the stamp as it is, so that only the checksum would tell.
	recent   bool
	checksum uint32
}

func (m *manifest) stateOf(name string, wantChecksum bool) fileState {
	info, err := fs.Stat(m.fsys, name)
	if err != nil {
		return fileState{}
	}
	state := fileState{stamp: stamp{exists: true, mode: info.Mode()}}
	// A pipe can be read only once, so it is left for the load to read.
	if !info.Mode().IsRegular() {
		return state
	}
	state.size, state.modified = info.Size(), info.ModTime().UnixNano()
	state.recent = time.Since(info.ModTime()).Abs() < coarsestClock
	if state.recent || wantChecksum {
		data, _ := load.Read(m.fsys, name, bundle.MaxSize) // the load reports it
		state.checksum = crc32.ChecksumIEEE(data)
	}
	return state
}

// A recorder wraps the file system for a load. It adds each file to the manifest before the load reads it or finds it
// missing, so that a save during the load is always noticed.
type recorder struct{ *manifest }

func (r recorder) note(name string) {
	if _, noted := r.files[name]; !noted {
		r.files[name] = r.stateOf(name, false)
	}
}

func (r recorder) Open(name string) (fs.File, error) {
	r.note(name)
	return r.fsys.Open(name)
}

func (r recorder) Stat(name string) (fs.FileInfo, error) {
	r.note(name)
	return fs.Stat(r.fsys, name)
}

// Unwrap lets the loader tell which paths the file system takes.
func (r recorder) Unwrap() fs.FS { return r.fsys }
