package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"
)

// view is what a client sees of an order.
type view struct {
	Purchase
	State  string `json:"state"` // the tree's path while it runs, and then Shipped, Cancelled or RefundDeclined
	Reason string `json:"reason,omitempty"`
}

// record is what is stored for an order.
type record struct {
	view
	Snapshot json.RawMessage `json:"snapshot,omitempty"` // until the tree ends
	Saved    time.Time       `json:"saved"`
}

var (
	bucket      = []byte("orders")
	errNotFound = errors.New("there is no such order")
)

type store struct{ *bolt.DB }

func openStore(file string) (store, error) {
	db, err := bolt.Open(file, 0o600, &bolt.Options{Timeout: time.Second})
	if err != nil {
		return store{}, fmt.Errorf("open and lock %s: %w", file, err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		_, err := tx.CreateBucketIfNotExists(bucket)
		return err
	})
	if err != nil {
		return store{}, errors.Join(err, db.Close())
	}
	return store{db}, nil
}

// put returns when the record is on the disk.
func (s store) put(r record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return s.Update(func(tx *bolt.Tx) error { return tx.Bucket(bucket).Put([]byte(r.ID), data) })
}

func (s store) get(id string) (r record, err error) {
	err = s.View(func(tx *bolt.Tx) error {
		data := tx.Bucket(bucket).Get([]byte(id))
		if data == nil {
			return errNotFound
		}
		return json.Unmarshal(data, &r)
	})
	return r, err
}

func (s store) unfinished() (all []record, err error) {
	err = s.View(func(tx *bolt.Tx) error {
		return tx.Bucket(bucket).ForEach(func(_, data []byte) error {
			var r record
			err := json.Unmarshal(data, &r)
			if r.Snapshot != nil {
				all = append(all, r)
			}
			return err
		})
	})
	return all, err
}
