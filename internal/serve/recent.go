package serve

import (
	"container/list"
	"sync"
)

// A recent is a cache that drops what was used least lately, once the weights of its values pass a limit.
type recent[K comparable, V any] struct {
	mutex        sync.Mutex
	byKey        map[K]*list.Element
	order        list.List // of weighed[K, V], the latest first
	weight, most int
}

type weighed[K comparable, V any] struct {
	key    K
	value  V
	weight int
}

func newRecent[K comparable, V any](most int) *recent[K, V] {
	return &recent[K, V]{byKey: map[K]*list.Element{}, most: most}
}

func (r *recent[K, V]) get(key K) (value V, found bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	element := r.byKey[key]
	if element == nil {
		return value, false
	}
	r.order.MoveToFront(element)
	return element.Value.(weighed[K, V]).value, true
}

func (r *recent[K, V]) put(key K, value V, weight int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if old := r.byKey[key]; old != nil {
		r.remove(old)
	}
	r.byKey[key] = r.order.PushFront(weighed[K, V]{key, value, weight})
	r.weight += weight
	for r.weight > r.most && r.order.Len() > 1 {
		r.remove(r.order.Back())
	}
}

func (r *recent[K, V]) remove(element *list.Element) {
	item := r.order.Remove(element).(weighed[K, V])
	delete(r.byKey, item.key)
	r.weight -= item.weight
}
