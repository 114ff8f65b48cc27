package chrome

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

const objectGroup = "browserbroker"

// run calls one of our own functions on the node, out of the page's sight.
// None of them returns page content.
func (h handle) run(ctx context.Context, function string, byValue bool, arguments ...*runtime.CallArgument) (*runtime.RemoteObject, error) {
	this, err := h.object(ctx)
	if err != nil {
		return nil, err
	}
	got, err := call(ctx, h.place.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: function, ObjectID: this, Arguments: arguments, ReturnByValue: &byValue, ObjectGroup: objectGroup,
	})
	if err == nil && got.ExceptionDetails != nil {
		err = ErrStale
	}
	return got.Result, staleIfRefused(err)
}

func (h handle) object(ctx context.Context) (runtime.RemoteObjectID, error) {
	world, err := h.place.world(ctx)
	if err != nil {
		return "", staleIfRefused(err)
	}
	got, err := call(ctx, h.place.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: h.id, ExecutionContextID: world, ObjectGroup: objectGroup})
	if err != nil {
		return "", staleIfRefused(err)
	}
	return got.Object.ObjectID, nil
}

func (h handle) releaseObjects() {
	send(h.place.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: objectGroup})
}

var identifyNode = cdp.Command[dom.DescribeNodeParams, identified]{Method: dom.CommandDescribeNode}

type identified struct {
	Node struct {
		ID cdp.BackendNodeID `json:"backendNodeId"`
	} `json:"node"`
}

// element runs a function that takes nodes and returns one, or nothing for 0.
func (h handle) element(ctx context.Context, function string, nodes ...cdp.BackendNodeID) (cdp.BackendNodeID, error) {
	defer h.releaseObjects()
	var arguments []*runtime.CallArgument
	for _, id := range nodes {
		object, err := handle{h.place, id}.object(ctx)
		if err != nil {
			return 0, err
		}
		arguments = append(arguments, &runtime.CallArgument{ObjectID: object})
	}
	result, err := h.run(ctx, function, false, arguments...)
	if err != nil || result.ObjectID == "" {
		return 0, err
	}
	got, err := call(ctx, h.place.session, identifyNode, dom.DescribeNodeParams{ObjectID: result.ObjectID})
	return got.Node.ID, err
}
