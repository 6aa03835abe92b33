package store

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
)

// Progress is saved as records appended to a file. Each starts with its length and
// CRC, so the one that a crash cut short is known, and those before it are good.
const recordHead = 8

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// beginRecord leaves room for a head, which sealRecord fills in.
func beginRecord(b []byte) []byte { return append(b, make([]byte, recordHead)...) }

func sealRecord(record []byte) {
	body := record[recordHead:]
	binary.LittleEndian.PutUint32(record, uint32(len(body)))
	binary.LittleEndian.PutUint32(record[4:], crc32.Checksum(body, castagnoli))
}

func intact(head, body []byte) bool {
	return len(body) > 0 && crc32.Checksum(body, castagnoli) == binary.LittleEndian.Uint32(head[4:])
}

// scanRecords calls visit with each good record and its place, until visit returns
// false. It returns the place after the last that was accepted.
func scanRecords(file *os.File, visit func(body []byte, at int64) bool) (end int64) {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	in := bufio.NewReaderSize(io.NewSectionReader(file, 0, info.Size()), 1<<16)
	var head [recordHead]byte
	var body []byte
	for {
		_, err := io.ReadFull(in, head[:])
		size := int64(binary.LittleEndian.Uint32(head[:]))
		if err != nil || size > info.Size()-end-recordHead {
			return end
		}
		body = resized(body, int(size))
		if _, err := io.ReadFull(in, body); err != nil || !intact(head[:], body) || !visit(body, end) {
			return end
		}
		end += recordHead + size
	}
}

// resized returns a slice of the given length and any contents, in buffer if it fits.
func resized[T any](buffer []T, size int) []T {
	if cap(buffer) < size {
		return make([]T, size)
	}
	return buffer[:size]
}
