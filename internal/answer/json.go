package answer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// A format says how one question's Detail is saved.
type format struct {
	key    string
	decode func(data []byte) (Detail, error)
}

var formats = map[string]format{}

// Register says that the answers to a question have a Detail of type D, which is
// saved under key. An analysis calls it when its package is initialised.
func Register[D Detail](question, key string) {
	formats[question] = format{key, func(data []byte) (Detail, error) {
		var detail D
		if data == nil || string(data) == "null" {
			if reflect.TypeFor[D]().Kind() == reflect.Slice {
				return detail, nil // an empty list is not saved
			}
			return nil, fmt.Errorf("it lacks %q", key)
		}
		err := json.Unmarshal(data, &detail)
		return detail, err
	}}
}

// Encode returns the contents of [File].
func (a *Answer) Encode() ([]byte, error) {
	object, err := marshal(a)
	if err != nil {
		return nil, err
	}
	detail, err := marshal(a.Detail)
	if err != nil {
		return nil, err
	}
	if string(detail) != "null" && string(detail) != "[]" {
		object = fmt.Appendf(bytes.TrimSuffix(object, []byte("}")), ",%q:%s}", formats[a.Question].key, detail)
	}
	var out bytes.Buffer
	err = json.Indent(&out, object, "", "  ")
	return append(out.Bytes(), '\n'), err
}

// marshal is json.Marshal, but leaves the < and > of a goal as they are.
func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Decode reads the contents of [File]. The answer to a question that only a later version knows has no Detail.
func Decode(data []byte) (*Answer, error) {
	a, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", File, err)
	}
	return a, nil
}

func decode(data []byte) (*Answer, error) {
	a := new(Answer)
	if err := json.Unmarshal(data, a); err != nil {
		return nil, err
	}
	if a.Question == "" {
		return nil, errors.New("it names no question")
	}
	format, known := formats[a.Question]
	if !known {
		return a, nil
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	var err error
	a.Detail, err = format.decode(fields[format.key])
	return a, err
}
