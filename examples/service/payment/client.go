// Package payment is a stand-in for a payment provider, and a client for it.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package payment

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// ErrDeclined says that no money was moved, and that asking again will not help.
var ErrDeclined = errors.New("the card was declined")

// Client calls a payment server. Any goroutine may use it.
type Client struct{ URL string }

// Charge takes money from a card, and returns a receipt. It is safe to repeat: an order is charged once.
func (c *Client) Charge(ctx context.Context, order, card string, cents int) (string, error) {
	return c.post(ctx, "/charge", url.Values{"key": {order}, "order": {order}, "card": {card}, "cents": {strconv.Itoa(cents)}})
}

// Refund gives back what the order was charged, if anything, and bars a charge that is still on its way.
// It is safe to repeat. The stand-in never declines it, but a real provider may.
func (c *Client) Refund(ctx context.Context, order string) (string, error) {
	return c.post(ctx, "/refund", url.Values{"key": {order}})
}

func (c *Client) post(ctx context.Context, path string, form url.Values) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+path, strings.NewReader(form.Encode()))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		receipt, err := io.ReadAll(response.Body)
		return string(receipt), err
	case http.StatusPaymentRequired:
		return "", ErrDeclined
	}
	return "", fmt.Errorf("the payment server said %s", response.Status)
}
