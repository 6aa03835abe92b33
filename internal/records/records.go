// Package records frames the records of a file that is only appended to. Each starts with its
// length and CRC, so the one that a crash cut short is known, and those before it are good.
package records

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"slices"
)

// Head is the size of what stands before a record's body.
const Head = 8

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Begin appends room for a head, which [Seal] fills in once the body has been appended too.
func Begin(b []byte) []byte { return append(b, make([]byte, Head)...) }

// Seal fills in a record's head.
func Seal(record []byte) {
	body := record[Head:]
	binary.LittleEndian.PutUint32(record, uint32(len(body)))
	binary.LittleEndian.PutUint32(record[4:], crc32.Checksum(body, castagnoli))
}

// Intact reports whether a body is the one that its head was sealed with.
func Intact(head, body []byte) bool {
	return len(body) > 0 && crc32.Checksum(body, castagnoli) == binary.LittleEndian.Uint32(head[4:])
}

// Scan calls visit with the body of each good record and the record's place, until
// visit returns false. It returns the place after the last that was accepted.
func Scan(file *os.File, visit func(body []byte, at int64) bool) (end int64) {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	in := bufio.NewReaderSize(io.NewSectionReader(file, 0, info.Size()), 1<<16)
	var head [Head]byte
	var body []byte
	for {
		_, err := io.ReadFull(in, head[:])
		size := int64(binary.LittleEndian.Uint32(head[:]))
		if err != nil || size > info.Size()-end-Head {
			return end
		}
		body = slices.Grow(body[:0], int(size))[:size]
		_, err = io.ReadFull(in, body)
		if err != nil || !Intact(head[:], body) || !visit(body, end) {
			return end
		}
		end += Head + size
	}
}

// Split yields each of the sealed records that stand together in batch.
func Split(batch []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(batch) > 0 {
			size := Head + int(binary.LittleEndian.Uint32(batch))
			if !yield(batch[:size]) {
				return
			}
			batch = batch[size:]
		}
	}
}
