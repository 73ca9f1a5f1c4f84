from shop import serializers
from shop.base import View
from shop.serializers import WishlistSerialzer


class AccountDetailView(View):
    serializer = serializers.AccountSerializer


class AddressDetailView(View):
    serializer = serializers.AddressSerializer


class BasketDetailView(View):
    serializer = serializers.BasketSerializer


class CouponDetailView(View):
    serializer = serializers.CouponSerializer


class CustomerDetailView(View):
    serializer = serializers.CustomerSerializer


class InvoiceDetailView(View):
    serializer = serializers.InvoiceSerializer


class OrderDetailView(View):
    serializer = serializers.OrderSerializer


class PaymentDetailView(View):
    serializer = serializers.PaymentSerializer


class ProductDetailView(View):
    serializer = serializers.ProductSerializer


class RefundDetailView(View):
    serializer = serializers.RefundSerializer


class WishlistDetailViews(View):
    serializer = WishlistSerialzer
